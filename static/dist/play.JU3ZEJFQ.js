import{s as a}from"./chunk.SQL6ID36.js";import"./chunk.2L7SLIHI.js";export{a as Play};
