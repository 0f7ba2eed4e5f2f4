import{v as a}from"./chunk.PSMEN3YN.js";import"./chunk.2L7SLIHI.js";export{a as Play};
