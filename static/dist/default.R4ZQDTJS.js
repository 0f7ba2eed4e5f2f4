import"./chunk.ODWT3DA3.js";
