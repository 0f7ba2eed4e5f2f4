import{v as a}from"./chunk.IKKIOABH.js";import"./chunk.2L7SLIHI.js";export{a as Play};
