import{c as t}from"./chunk.JKY22TI6.js";function u(s,i){let e=!1,r=!1;return async()=>{if(e=!0,!r){for(r=!0;e;)e=!1,await t(s)||(e=!0),await new Promise(a=>setTimeout(a,i));r=!1}}}export{u as a};
