import"./chunk.Y4U2SS56.js";
