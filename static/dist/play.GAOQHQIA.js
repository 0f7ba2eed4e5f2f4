import{x as a}from"./chunk.J7HCYNSG.js";import"./chunk.E2VQPPAM.js";export{a as Play};
