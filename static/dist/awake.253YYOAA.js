import{a}from"./chunk.QIOM6V24.js";import"./chunk.JYGIJYDH.js";export{a as keepAwake};
