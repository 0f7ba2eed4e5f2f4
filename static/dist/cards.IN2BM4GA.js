import"./chunk.JTFJGNAF.js";import"./chunk.YR6U2CZO.js";import{c as i}from"./chunk.PT2BZM6V.js";i("#print",()=>print());
