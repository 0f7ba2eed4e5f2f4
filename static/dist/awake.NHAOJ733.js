import{a}from"./chunk.QIOM6V24.js";import"./chunk.SFOEJ45M.js";export{a as keepAwake};
