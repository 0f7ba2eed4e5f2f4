import{x as a}from"./chunk.YZKX7P2Q.js";import"./chunk.WAJPYBJP.js";export{a as Play};
