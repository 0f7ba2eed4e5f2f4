import"./chunk.NS442FCP.js";
