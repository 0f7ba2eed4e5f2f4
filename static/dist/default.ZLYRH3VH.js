import"./chunk.WAJPYBJP.js";
