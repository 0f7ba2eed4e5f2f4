import{x as a}from"./chunk.PX7INULJ.js";import"./chunk.WAJPYBJP.js";export{a as Play};
