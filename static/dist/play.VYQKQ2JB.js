import{s as a}from"./chunk.IJYK2H5O.js";import"./chunk.2L7SLIHI.js";export{a as Play};
