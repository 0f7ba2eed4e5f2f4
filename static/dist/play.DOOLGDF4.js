import{w as a}from"./chunk.VNICYWW7.js";import"./chunk.2L7SLIHI.js";export{a as Play};
