import{a}from"./chunk.QIOM6V24.js";import"./chunk.BVFJS3OC.js";export{a as keepAwake};
