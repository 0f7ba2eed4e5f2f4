import{a}from"./chunk.QIOM6V24.js";import"./chunk.OBRX42BY.js";export{a as keepAwake};
