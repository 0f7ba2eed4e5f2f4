import{w as a}from"./chunk.KCSP4JGT.js";import"./chunk.2L7SLIHI.js";export{a as Play};
