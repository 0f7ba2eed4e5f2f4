import{w as a}from"./chunk.5DI7W2CL.js";import"./chunk.E2VQPPAM.js";export{a as Play};
