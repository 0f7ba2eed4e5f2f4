import{w as a}from"./chunk.3DA535EK.js";import"./chunk.E2VQPPAM.js";export{a as Play};
