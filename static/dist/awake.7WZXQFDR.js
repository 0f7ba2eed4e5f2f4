import{a}from"./chunk.F3RZ3QEX.js";export{a as keepAwake};
