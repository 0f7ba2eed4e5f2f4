import{w as a}from"./chunk.PLJGAR5P.js";import"./chunk.RU3FZV2P.js";export{a as Play};
