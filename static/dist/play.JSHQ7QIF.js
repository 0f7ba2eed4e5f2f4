import{x as a}from"./chunk.NSRIBI22.js";import"./chunk.E2VQPPAM.js";export{a as Play};
