import"./chunk.BWR6UOPO.js";
