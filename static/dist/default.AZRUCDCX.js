import"./chunk.SFOEJ45M.js";
