import"./chunk.RU3FZV2P.js";
