import"./chunk.BVFJS3OC.js";
