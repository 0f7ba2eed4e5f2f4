import"./chunk.I2T2AOZT.js";
