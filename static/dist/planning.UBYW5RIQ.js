import"./chunk.H6736J2J.js";
