import{s as a}from"./chunk.PGAFI3JK.js";import"./chunk.2L7SLIHI.js";export{a as Play};
