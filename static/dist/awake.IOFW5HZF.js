import{a}from"./chunk.JCSPDTIY.js";export{a as keepAwake};
