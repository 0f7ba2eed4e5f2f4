import{v as a}from"./chunk.OXJFF46Q.js";import"./chunk.2L7SLIHI.js";export{a as Play};
