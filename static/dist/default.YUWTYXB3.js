import"./chunk.E2VQPPAM.js";
