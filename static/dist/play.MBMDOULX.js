import{v as a}from"./chunk.DGSXNV4J.js";import"./chunk.2L7SLIHI.js";export{a as Play};
