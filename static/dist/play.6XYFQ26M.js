import{s as a}from"./chunk.FQY6VZ24.js";import"./chunk.2L7SLIHI.js";export{a as Play};
