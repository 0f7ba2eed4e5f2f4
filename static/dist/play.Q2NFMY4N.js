import{s as a}from"./chunk.MEWZPYZE.js";import"./chunk.2L7SLIHI.js";export{a as Play};
