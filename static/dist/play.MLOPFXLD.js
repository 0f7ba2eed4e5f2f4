import{v as a}from"./chunk.63IMFPPN.js";import"./chunk.2L7SLIHI.js";export{a as Play};
