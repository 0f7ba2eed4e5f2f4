import"./chunk.QOHJWNE2.js";
