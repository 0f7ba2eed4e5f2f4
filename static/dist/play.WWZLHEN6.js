import{x as a}from"./chunk.HCTD4M7M.js";import"./chunk.E2VQPPAM.js";export{a as Play};
