import"./chunk.JYGIJYDH.js";
