import{w as a}from"./chunk.4ZXXNNMI.js";import"./chunk.2L7SLIHI.js";export{a as Play};
