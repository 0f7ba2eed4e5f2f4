import{s as a}from"./chunk.T43U4TVO.js";import"./chunk.QOHJWNE2.js";export{a as Play};
