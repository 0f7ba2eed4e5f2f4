import{y as a}from"./chunk.NSVHWLJS.js";import"./chunk.WAJPYBJP.js";export{a as Play};
