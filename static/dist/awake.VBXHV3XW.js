import{a}from"./chunk.QIOM6V24.js";import"./chunk.ODWT3DA3.js";export{a as keepAwake};
