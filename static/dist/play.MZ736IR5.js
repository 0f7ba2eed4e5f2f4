import{s as a}from"./chunk.2GC5XLH5.js";import"./chunk.2L7SLIHI.js";export{a as Play};
