import{a}from"./chunk.QIOM6V24.js";import"./chunk.BWR6UOPO.js";export{a as keepAwake};
