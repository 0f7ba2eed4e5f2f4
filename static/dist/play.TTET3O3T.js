import{s as a}from"./chunk.C6YOAFQ7.js";import"./chunk.2L7SLIHI.js";export{a as Play};
