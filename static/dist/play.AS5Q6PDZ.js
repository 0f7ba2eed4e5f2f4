import{s as a}from"./chunk.G2UT5Y7G.js";import"./chunk.I2T2AOZT.js";export{a as Play};
