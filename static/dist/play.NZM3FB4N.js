import{y as a}from"./chunk.DHJFYLJO.js";import"./chunk.2DFQSGT4.js";export{a as Play};
