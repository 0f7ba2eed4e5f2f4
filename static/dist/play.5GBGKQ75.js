import{x as a}from"./chunk.FUL5YSNX.js";import"./chunk.E2VQPPAM.js";export{a as Play};
