import"./chunk.NBOH4WPI.js";
