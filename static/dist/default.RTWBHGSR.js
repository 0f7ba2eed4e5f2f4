import"./chunk.OBRX42BY.js";
