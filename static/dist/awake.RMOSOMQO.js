import{a}from"./chunk.QIOM6V24.js";import"./chunk.Y4U2SS56.js";export{a as keepAwake};
