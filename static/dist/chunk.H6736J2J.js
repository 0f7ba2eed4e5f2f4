var{timeZone:e}=Intl.DateTimeFormat().resolvedOptions();document.cookie=`class_zone=${e}:${-new Date().getTimezoneOffset()}; path=/c/; samesite=lax`;
