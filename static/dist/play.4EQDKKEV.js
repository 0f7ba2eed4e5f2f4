import{y as a}from"./chunk.2JA4YOGZ.js";import"./chunk.NS442FCP.js";export{a as Play};
