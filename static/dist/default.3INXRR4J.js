import"./chunk.2L7SLIHI.js";
