import"./chunk.2DFQSGT4.js";
