import"./chunk.MPW3QHVG.js";import"./chunk.JKY22TI6.js";import{c as i}from"./chunk.Y3JLMVB3.js";i("#print",()=>print());
