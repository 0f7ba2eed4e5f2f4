import{s as a}from"./chunk.HKUZ5236.js";import"./chunk.NBOH4WPI.js";export{a as Play};
